-- Lays films out as a contact sheet: for each, a heading, a ruler of what fired, and its stills.
local canvas = require("studio.canvas")
local draw = require("studio.draw")
local numbers = require("studio.numbers")
local progress = require("studio.sheets.progress")
local shot = require("studio.stage.shot")
local theme = require("studio.theme")

local sheet = {}

local GUTTER = 6
local HEADING_HEIGHT, RULER_HEIGHT, LINE_HEIGHT = 30, 14, 16
local MOST_MARK_LINES = 4
local NARROWEST, USUAL_WIDTH = 480, 1800
local NARROWEST_CELL, SMALLEST_CELL = 96, 32
local TALLEST_SINGLE_PAGE, PAGE_GAP = 4000, 24
local MOST_PIXELS = 64e6

-- Films share a scale, so that sizes compare, unless that would make one this much too small.
local MOST_SHRINKING = 1.5

local TITLE = { size = 15, bold = true }
local DETAIL = { size = 13, colour = theme.faint_ink }
local LABEL = { size = 12, bold = true }
local NOTE = { size = 11, colour = theme.faint_ink }
local CELL_COLOUR = 0xd2c5a8ff
local COLOURS = {
    timeline = theme.red,
    window = theme.amber,
    event = theme.green,
    switch = theme.faint_ink,
    sound = theme.faint_ink,
}

---@class Strip
---@field film Film
---@field bounds Bounds?
---@field marks_at table<integer, FilmMark[]>
---@field lines integer Of text under each still.
---@field x integer
---@field y integer

---@class Grid
---@field width integer Of a cell.
---@field height integer
---@field columns integer
---@field page_width integer Of a strip.
---@field total integer How many stills there are,
---@field done integer and have been dealt with.

---@param film Film
---@param grid Grid
---@return Strip
local function measure(film, grid)
    local strip = { film = film, marks_at = {}, lines = 1 }
    for _, mark in ipairs(film.marks) do
        strip.marks_at[mark.frame] = strip.marks_at[mark.frame] or {}
        table.insert(strip.marks_at[mark.frame], mark)
    end
    for _, still in ipairs(film.stills) do
        local marks = strip.marks_at[still.frame] or {}
        strip.lines = math.max(strip.lines, 1 + math.min(#marks, MOST_MARK_LINES))
        strip.bounds = shot.measure(still.take(), strip.bounds)
        grid.done = grid.done + 1
        progress.report("framing picture", grid.done, grid.total)
    end
    return strip
end

-- Cells take the shape of the middling film, within reason.
---@param strips Strip[]
---@param size number The longer side.
---@return integer width, integer height
local function cell_shape(strips, size)
    local aspects = {}
    for i, strip in ipairs(strips) do
        local across, up = shot.size(strip.film.last and strip.bounds)
        aspects[i] = numbers.clamp(across / up, 0.6, 2.5)
    end
    table.sort(aspects)
    local aspect = aspects[math.ceil(#aspects / 2)]
    local width = math.max(size * math.min(aspect, 1), math.min(size, NARROWEST_CELL))
    return math.floor(width), math.floor(size / math.max(aspect, 1))
end

---@param strip Strip
---@param grid Grid
---@return integer whole, integer of_a_row
local function strip_height(strip, grid)
    local row = grid.height + strip.lines * LINE_HEIGHT + 2 * GUTTER
    local rows = math.ceil(#strip.film.stills / grid.columns)
    return HEADING_HEIGHT + (strip.film.marks[1] and RULER_HEIGHT or 0) + rows * row, row
end

-- Places the strips. Very many go on pages side by side, which keeps the sheet nearly square.
---@param strips Strip[]
---@param grid Grid
---@param total_height integer
---@return integer width, integer height
local function flow(strips, grid, total_height)
    local pages = math.ceil(math.sqrt(total_height / grid.page_width))
    pages = math.min(pages, math.ceil(total_height / TALLEST_SINGLE_PAGE))
    local x, y, height = 0, 0, 0
    for _, strip in ipairs(strips) do
        if y >= total_height / pages then
            x, y = x + grid.page_width + PAGE_GAP, 0
        end
        strip.x, strip.y = x, y
        y = y + strip_height(strip, grid)
        height = math.max(height, y)
    end
    return x + grid.page_width, height
end

---@param strips Strip[]
---@param grid Grid
---@param size number
---@param columns integer?
---@return integer width, integer height
local function lay_out(strips, grid, size, columns)
    grid.width, grid.height = cell_shape(strips, size)
    local longest, height = 1, 0
    for _, strip in ipairs(strips) do
        longest = math.max(longest, #strip.film.stills)
    end
    local fitting = math.max(math.floor(USUAL_WIDTH / (grid.width + GUTTER)), 1)
    grid.columns = math.min(columns or math.ceil(longest / math.ceil(longest / fitting)), longest)
    for _, strip in ipairs(strips) do
        height = height + strip_height(strip, grid)
    end
    grid.page_width = math.max(grid.columns * (grid.width + GUTTER) + GUTTER, NARROWEST)
    return flow(strips, grid, height)
end

-- Shows every mark and window, whichever frames have a still.
---@param film Film
---@param width number
local function draw_ruler(film, width)
    local y = HEADING_HEIGHT + RULER_HEIGHT / 2 - 3
    local function x_of(frame)
        return GUTTER + (width - 2 * GUTTER - 2) * frame / math.max(film.last, 1)
    end
    draw.rect(GUTTER, y - 1, width - 2 * GUTTER, 2, theme.dark_paper)
    for _, window in ipairs(film.windows) do
        local from = x_of(window.from)
        draw.rect(from, y - 3, x_of(window.to or film.last) - from, 6, draw.fade(theme.amber, 0.5))
    end
    for _, mark in ipairs(film.marks) do
        draw.rect(math.floor(x_of(mark.frame)), y - 5, 2, 10, COLOURS[mark.kind])
    end
end

---@param still Still
---@param marks FilmMark[]
---@param grid Grid
local function draw_caption(still, marks, grid)
    local y = grid.height + LINE_HEIGHT / 2 + 2
    local width = draw.text(
        draw.shorten(still.label or tostring(still.frame), grid.width, LABEL),
        0,
        y,
        LABEL
    )
    draw.text(
        draw.shorten(still.note or "", grid.width - width - GUTTER, NOTE),
        width + GUTTER,
        y,
        NOTE
    )
    for i = 1, math.min(#marks, MOST_MARK_LINES) do
        local hidden = i == MOST_MARK_LINES and #marks - i or 0
        local text = marks[i].text .. (hidden > 0 and (", and %d more"):format(hidden) or "")
        local style = { size = 12, colour = COLOURS[marks[i].kind] }
        draw.text(draw.shorten(text, grid.width, style), 0, y + i * LINE_HEIGHT, style)
    end
end

-- The edge of a still on which something fired.
---@param marks FilmMark[]
---@return Colour
local function edge_colour(marks)
    for _, kind in ipairs { "timeline", "window", "event" } do
        for _, mark in ipairs(marks) do
            if mark.kind == kind then
                return COLOURS[kind]
            end
        end
    end
    return CELL_COLOUR
end

---@param strip Strip
---@param still Still
---@param grid Grid
---@param camera Camera
---@param x integer
---@param y integer
local function draw_cell(strip, still, grid, camera, x, y)
    local marks, taken = strip.marks_at[still.frame] or {}, still.take()
    draw.region(x, y, grid.width, grid.height + (strip.lines + 1) * LINE_HEIGHT, 1)
    draw.rect(0, 0, grid.width, grid.height, edge_colour(marks))
    draw.rect(3, 3, grid.width - 6, grid.height - 6, CELL_COLOUR)
    draw_caption(still, marks, grid)
    draw.region(x, y, grid.width, grid.height, 1)
    if not strip.film.last then
        camera = shot.camera(shot.measure(taken), grid.width, grid.height)
    end
    shot.draw_origin(camera, theme.faint_ink)
    shot.draw(taken, camera)
end

---@param strip Strip
---@param grid Grid
---@param shared_unit number
local function draw_strip(strip, grid, shared_unit)
    local film, height, row_height = strip.film, strip_height(strip, grid)
    draw.region(strip.x, strip.y, grid.page_width, height, 1)
    local x = GUTTER + draw.text(film.title, GUTTER, HEADING_HEIGHT / 2, TITLE) + 2 * GUTTER
    local detail = (film.detail or "") .. (strip.bounds and "" or "   (nothing shows)")
    draw.text(detail, x, HEADING_HEIGHT / 2, DETAIL)
    if film.marks[1] then
        draw_ruler(film, grid.page_width)
    end
    local camera = shot.camera(strip.bounds, grid.width, grid.height)
    if camera.unit < shared_unit * MOST_SHRINKING then
        camera = shot.camera(strip.bounds, grid.width, grid.height, shared_unit)
    end
    local top = strip.y + HEADING_HEIGHT + (film.marks[1] and RULER_HEIGHT or 0)
    for index, still in ipairs(film.stills) do
        local column, row = (index - 1) % grid.columns, math.floor((index - 1) / grid.columns)
        local left = strip.x + GUTTER + column * (grid.width + GUTTER)
        draw_cell(strip, still, grid, camera, left, top + row * row_height)
        grid.done = grid.done + 1
        progress.report("drawing picture", grid.done, grid.total)
    end
end

-- The scale at which most of the films fit.
---@param strips Strip[]
---@param grid Grid
---@return number
local function common_unit(strips, grid)
    local units = {}
    for _, strip in ipairs(strips) do
        units[#units + 1] = strip.bounds and shot.camera(strip.bounds, grid.width, grid.height).unit
    end
    table.sort(units)
    return units[math.ceil(#units / 4)] or 1
end

-- A few cells grow to fill a small sheet, and very many shrink to fit the largest.
---@param usual number
---@param count integer
---@return number
local function cell_size(usual, count)
    local grown = math.max(usual, NARROWEST / math.sqrt(count))
    return numbers.clamp(grown, SMALLEST_CELL, math.sqrt(MOST_PIXELS / 3 / count))
end

---@param films Film[] At least one.
---@param options { out: string, size: integer?, columns: integer? }
---@param usual_size integer Of a cell, unless the options say.
---@return { width: integer, height: integer, count: integer, is_blank: boolean }
function sheet.write(films, options, usual_size)
    local grid, strips, is_blank = { total = 0, done = 0 }, {}, true
    for _, film in ipairs(films) do
        grid.total = grid.total + #film.stills
    end
    for i, film in ipairs(films) do
        strips[i] = measure(film, grid)
        is_blank = is_blank and not strips[i].bounds
    end
    local size = options.size or cell_size(usual_size, grid.total)
    local width, height = lay_out(strips, grid, size, options.columns)
    if width * height > MOST_PIXELS then
        local problem =
            "the sheet would be %d by %d pixels; ask for fewer frames or a smaller --size"
        error(problem:format(width, height), 0)
    end

    canvas.begin(width, height)
    draw.region(0, 0, width, height, 1)
    draw.rect(-1, -1, width + 2, height + 2, theme.paper)
    local unit = common_unit(strips, grid)
    grid.done = 0
    for _, strip in ipairs(strips) do
        draw_strip(strip, grid, unit)
    end
    canvas.save(options.out)
    return { width = width, height = height, count = grid.total, is_blank = is_blank }
end

return sheet
