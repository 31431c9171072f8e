-- Finds the system's fonts.
local canvas = require("studio.canvas")

local fonts = {}

-- A regular face and its bold, best first.
local FAMILIES = {
    { "DejaVuSans.ttf", "DejaVuSans-Bold.ttf" },
    { "NotoSans-Regular.ttf", "NotoSans-Bold.ttf" },
    { "LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf" },
    { "Verdana.ttf", "Verdana Bold.ttf" },
    { "segoeui.ttf", "segoeuib.ttf" },
}

local FOLDERS = {
    "/usr/share/fonts/truetype/dejavu", -- Debian, Ubuntu
    "/usr/share/fonts/truetype/noto",
    "/usr/share/fonts/truetype/liberation",
    "/usr/share/fonts/dejavu-sans-fonts", -- Fedora
    "/usr/share/fonts/google-noto",
    "/usr/share/fonts/liberation-sans",
    "/usr/share/fonts/TTF", -- Arch
    "/usr/share/fonts/noto",
    "/usr/share/fonts/liberation",
    "/usr/share/fonts/dejavu", -- Alpine, Gentoo
    "/usr/share/fonts/truetype", -- openSUSE
    "/usr/local/share/fonts/dejavu", -- FreeBSD
    "/System/Library/Fonts/Supplemental", -- macOS
    "C:/Windows/Fonts",
}

---@param path string
---@return userdata?
local function try(path)
    local ok, font = pcall(canvas.load_font, path)
    return ok and font or nil
end

-- Raises if there is none.
---@param chosen string? A file to use for both faces.
---@return userdata regular, userdata bold
function fonts.find(chosen)
    if chosen then
        local font = canvas.load_font(chosen)
        return font, font
    end
    for _, family in ipairs(FAMILIES) do
        for _, folder in ipairs(FOLDERS) do
            local regular = try(folder .. "/" .. family[1])
            if regular then
                return regular, try(folder .. "/" .. family[2]) or regular
            end
        end
    end
    error(
        "cannot find a font: install DejaVu Sans (fonts-dejavu-core on Debian and Ubuntu), "
            .. "or set WINDUP_FONT to a TrueType file",
        0
    )
end

return fonts
