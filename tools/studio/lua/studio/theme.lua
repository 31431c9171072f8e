-- The studio's colours, as 0xRRGGBBAA.
return {
    ink = 0x2b211cff,
    faint_ink = 0x75655aff,
    paper = 0xf7eed9ff,
    dark_paper = 0xdccdaeff,
    red = 0xb3362aff,
    amber = 0x94600fff,
    green = 0x3f6f35ff,
    white = 0xffffffff,
}
