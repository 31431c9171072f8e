-- What the author should know now: a file that will not load, an error, a warning, a reload.
local draw = require("studio.draw")
local system = require("studio.system")
local theme = require("studio.theme")

local notices = {}

---@class Notice
---@field heading string
---@field text string?
---@field colour Colour
---@field module string? It stays for as long as this module is broken.
---@field expires number

local RELOAD_SECONDS = 2.5
local PROBLEM_SECONDS = 12
local MOST_SHOWN = 3
local MOST_LINES = 4
local MOST_BYTES = 600
local WIDTH = 760
local PADDING = 12
local LINE_HEIGHT = 20
local TEXT = { size = 14 }

---@type Notice[]
local shown = {}

---@param is_over fun(notice: Notice): boolean
local function drop(is_over)
    for i = #shown, 1, -1 do
        if is_over(shown[i]) then
            table.remove(shown, i)
        end
    end
end

-- A problem that repeats, as one in a drawing function does on every frame, is logged once.
---@param heading string
---@param text string
---@param colour Colour
---@param is_repeat boolean? It has been logged before.
local function add_problem(heading, text, colour, is_repeat)
    local expires = system.now() + PROBLEM_SECONDS
    for _, notice in ipairs(shown) do
        if notice.text == text then
            notice.expires = math.max(notice.expires, expires)
            return
        end
    end
    if not is_repeat then
        system.log(("%s: %s"):format(heading:lower(), text))
    end
    table.insert(shown, { heading = heading, text = text, colour = colour, expires = expires })
end

---@param text string
---@param is_repeat boolean?
function notices.error(text, is_repeat)
    add_problem("Error", text, theme.red, is_repeat)
end

---@param text string
---@param is_repeat boolean?
function notices.warn(text, is_repeat)
    add_problem("Warning", text, theme.amber, is_repeat)
end

-- Calls `fn`, and shows its error if it raises one.
---@param fn function?
---@param ... any
function notices.guard(fn, ...)
    if fn then
        local ok, message = pcall(fn, ...)
        if not ok then
            notices.error(tostring(message))
        end
    end
end

function notices.collect_diagnostics()
    for _, diagnostic in ipairs(windup.diagnostics()) do
        local place = diagnostic.file and ("%s:%s: "):format(diagnostic.file, diagnostic.line) or ""
        local report = diagnostic.severity == "error" and notices.error or notices.warn
        report(
            ("%s%s [%s]"):format(place, diagnostic.message, diagnostic.code),
            diagnostic.earlier > 0
        )
    end
end

-- A save replaces what was said about its module, and may have mended the other problems too.
---@param result { module: string, ok: boolean, message: string? }
function notices.reloaded(result)
    local module = result.module
    drop(function(notice)
        return notice.module == module or not notice.module
    end)
    if result.ok then
        local expires = system.now() + RELOAD_SECONDS
        table.insert(
            shown,
            { heading = "Reloaded " .. module, colour = theme.green, expires = expires }
        )
        return
    end
    system.log("error: " .. result.message)
    table.insert(shown, 1, {
        heading = module .. " did not load. The old one plays on.",
        text = result.message,
        colour = theme.red,
        module = module,
        expires = math.huge,
    })
end

---@param notice Notice
---@param middle number
---@param bottom number
---@param room number
---@return number height
local function draw_notice(notice, middle, bottom, room)
    local heading = { size = 14, bold = true, colour = notice.colour }
    local lines = notice.text and draw.wrap(notice.text:sub(1, MOST_BYTES), room, TEXT) or {}
    local count = math.min(#lines, MOST_LINES)
    local width = draw.text_width(notice.heading, heading)
    for i = 1, count do
        width = math.max(width, draw.text_width(lines[i], TEXT))
    end
    local x, height = middle - width / 2, (count + 1) * LINE_HEIGHT + PADDING
    draw.card(x - PADDING, bottom - height, width + 2 * PADDING, height, notice.colour)
    local y = bottom - height + (PADDING + LINE_HEIGHT) / 2
    draw.text(notice.heading, x, y, heading)
    for i = 1, count do
        draw.text(lines[i], x, y + i * LINE_HEIGHT, TEXT)
    end
    return height
end

-- They stack upward from `bottom`.
---@param width number The region's.
---@param bottom number
function notices.draw(width, bottom)
    local now = system.now()
    drop(function(notice)
        return notice.expires < now
    end)
    local room = math.min(WIDTH, width - 4 * PADDING)
    for i = 1, math.min(#shown, MOST_SHOWN) do
        bottom = bottom - PADDING / 2
        bottom = bottom - draw_notice(shown[i], width / 2, bottom, room)
    end
end

return notices
