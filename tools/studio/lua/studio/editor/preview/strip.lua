-- The preview's timeline: the source above, the blend, and the destination below.
local Take = require("studio.editor.preview.take")
local draw = require("studio.draw")
local session = require("studio.editor.session")
local theme = require("studio.theme")
local ui = require("studio.ui")

local rect = ui.rect

local strip = {}

local RULER, BAR, BAND, READOUT, MARGIN, REACH = 16, 20, 16, 20, 12, 7
local MOST_MARKS = 60
local SOURCE, DESTINATION = theme.blue, theme.good
local NAME = { size = 12, colour = theme.text }

---@class Drag
---@field key "exit_time"|"cue"|"duration"|"offset"
---@field value number
---@field from number Its value when the drag began.
---@field span { first: number, last: number } The axis, which holds still meanwhile.

---@type Drag?
strip.drag = nil

---@class Axis
---@field area Rect
---@field first number
---@field scale number Points a second.

---@param is_link boolean
---@return number
function strip.height(is_link)
    return RULER + BAR + READOUT + (is_link and BAND + BAR or 0)
end

---@param axis Axis
---@param seconds number
---@return number x Within the axis.
local function x_at(axis, seconds)
    return axis.area.x + math.max(0, math.min((seconds - axis.first) * axis.scale, axis.area.width))
end

---@param axis Axis
---@param row Rect
---@param from number
---@param to number
---@return Rect
local function span_of(axis, row, from, to)
    return rect.new(x_at(axis, from), row.y, x_at(axis, to) - x_at(axis, from), row.height)
end

-- Calls `mark` at each multiple of `step` after `origin` that shows, unless they would crowd.
---@param axis Axis
---@param origin number
---@param step number
---@param mark fun(x: number)
local function each_mark(axis, origin, step, mark)
    local last = axis.first + axis.area.width / axis.scale
    local from, to = math.ceil((axis.first - origin) / step), math.floor((last - origin) / step)
    for count = math.max(from, 0), to - from <= MOST_MARKS and to or -1 do
        mark(x_at(axis, origin + count * step))
    end
end

---@class MotionBar
---@field name string
---@field colour Colour
---@field origin number When its first length starts.
---@field lap number
---@field from number When it shows.
---@field to number
---@field grip number? Where a handle is, which its name keeps clear of.

-- A motion is bright while it shows, and has a notch where each of its lengths ends.
---@param axis Axis
---@param row Rect
---@param bar MotionBar
local function draw_bar(axis, row, bar)
    local whole = span_of(axis, row, bar.origin, math.max(bar.origin + bar.lap, bar.to))
    local bright = span_of(axis, row, bar.from, bar.to)
    draw.box(whole, draw.fade(bar.colour, 0.14), 3)
    draw.box(bright, draw.fade(bar.colour, 0.32), 3)
    each_mark(axis, bar.origin, bar.lap, function(x)
        if x > whole.x and x < whole.x + whole.width then
            draw.rect(x - 0.5, row.y, 1.5, row.height, theme.well)
        end
    end)
    local start, grip = bright.x + REACH, x_at(axis, bar.grip or bar.from)
    start = start + draw.text_width(bar.name, NAME) + REACH > grip and grip + REACH or start
    ui.label(rect.new(start, row.y, row.x + row.width - start, row.height), bar.name, NAME)
end

---@param value number
---@param steps number In a unit.
---@return number
local function snapped(value, steps)
    steps = ui.pointer.shift and 1000 or steps
    return math.floor(value * steps + 0.5) / steps
end

---@class Handle
---@field key string
---@field value number
---@field seconds number What one of its units lasts; negative if it grows leftward.
---@field steps number That it snaps to, in a unit.
---@field most number?
---@field tip string

---@param handle Handle
---@param area Rect
---@param axis Axis
---@param drop fun(key: string, value: number)
---@return boolean is_lit
local function work(handle, area, axis, drop)
    local is_free = not session.is_read_only or handle.key == "cue"
    local touch = ui.touch("preview/" .. handle.key, area, { tip = is_free and handle.tip or nil })
    if is_free and touch.button == "left" and (touch.is_dragging or touch.is_dropped) then
        local span = { first = axis.first, last = axis.first + axis.area.width / axis.scale }
        local drag = strip.drag or { key = handle.key, from = handle.value, span = span }
        local moved = (ui.pointer.x - touch.from_x) / axis.scale / handle.seconds
        drag.value = math.max(
            0,
            math.min(snapped(drag.from + moved, handle.steps), handle.most or math.huge)
        )
        strip.drag = touch.is_dragging and drag or nil
        if touch.is_dropped then
            drop(drag.key, drag.value)
        end
    end
    return is_free and (touch.is_hovered or touch.is_held == true)
end

---@param take Take
---@return Handle leave, Handle duration, Handle offset
local function handles_of(take)
    local timing, source = assert(take.cast.timing), take.laps[1]
    local in_loops = timing.unit == "loops"
    return {
        key = timing.exit_time and "exit_time" or "cue",
        value = timing.exit_time or take.cast.cue,
        seconds = source,
        steps = 100,
        tip = timing.exit_time and "Drag to change the exit time"
            or "It has no exit time. Drag to try it at another moment",
    }, {
        key = "duration",
        value = timing.duration,
        seconds = in_loops and source or 1,
        steps = in_loops and 100 or Take.RATE,
        tip = "Drag to change the duration; Shift drags finely",
    }, {
        key = "offset",
        value = timing.offset,
        seconds = -take.laps[2],
        steps = 100,
        most = 1,
        tip = "Drag left to start further into the motion",
    }
end

---@param x number
---@param row Rect
---@return Rect
local function around(x, row)
    return rect.new(x - REACH, row.y, 2 * REACH, row.height)
end

---@param x number
---@param row Rect
---@param colour Colour
local function draw_grip(x, row, colour)
    draw.box(rect.new(x - 3, row.y + 1, 6, row.height - 2), colour, 3)
end

---@param axis Axis
---@param rows Rect[] Of the source, the blend and the destination.
---@param take Take
local function draw_blend(axis, rows, take)
    local timing, states, ends =
        assert(take.cast.timing), take.cast.states, take.leaves + take.blend
    draw_bar(axis, rows[1], {
        name = states[1].item.name,
        colour = SOURCE,
        origin = 0,
        lap = take.laps[1],
        from = 0,
        to = ends,
        grip = take.leaves,
    })
    draw_bar(axis, rows[3], {
        name = states[2].item.name,
        colour = DESTINATION,
        origin = take.leaves - timing.offset * take.laps[2],
        lap = take.laps[2],
        from = take.leaves,
        to = take.last,
    })
    local left, right, top = x_at(axis, take.leaves), x_at(axis, ends), rows[2].y
    local bottom = top + BAND
    draw.polygon({ left, top, right, top, left, bottom }, draw.fade(SOURCE, 0.6))
    draw.polygon({ right, top, right, bottom, left, bottom }, draw.fade(DESTINATION, 0.6))
    draw.rect(left - 0.5, rows[1].y, 1, 2 * BAR + BAND, theme.accent)
end

---@param axis Axis
---@param rows Rect[]
---@param take Take
---@param drop fun(key: string, value: number)
local function draw_handles(axis, rows, take, drop)
    local leave, duration, offset = handles_of(take)
    local left, right = x_at(axis, take.leaves), x_at(axis, take.leaves + take.blend)
    local resting = session.is_read_only and theme.faint or theme.accent
    if work(offset, rows[3], axis, drop) then
        draw.box(span_of(axis, rows[3], take.leaves, take.last), draw.fade(theme.white, 0.12), 3)
    end
    local is_lit = work(leave, around(left, rows[1]), axis, drop)
    draw_grip(left, rows[1], is_lit and theme.white or leave.key == "cue" and theme.dim or resting)
    is_lit = work(duration, around(right, rows[2]), axis, drop)
    draw_grip(right, rows[2], is_lit and theme.white or resting)
end

---@param take Take
---@return string
local function summary(take)
    local timing = take.cast.timing
    if not timing then
        return ("%.3g s, %.3g frames"):format(take.laps[1], take.laps[1] * Take.RATE)
    end
    local leave = timing.exit_time and ("exit %.3g"):format(timing.exit_time) or "any time"
    local frames = ("%.3g frames"):format(take.blend * Take.RATE)
    return ("%s, %s, offset %.3g"):format(leave, take.blend > 0 and frames or "cut", timing.offset)
end

---@param row Rect
---@param take Take
---@param moment Moment
---@param seconds number
local function draw_readout(row, take, moment, seconds)
    local now = ("frame %d"):format(math.floor(seconds * Take.RATE + 1e-6))
    now = moment.weight < 1 and ("%.0f%% at %s"):format(moment.weight * 100, now) or now
    rect.cut_right(row, ui.label(row, now, { size = 11, colour = theme.dim, align = 1 }), ui.GAP)
    ui.label(row, summary(take), { size = 11, colour = strip.drag and theme.accent or theme.dim })
end

---@param axis Axis
---@param ruler Rect
---@return number? seconds Where the user has put the playhead.
local function draw_ruler(axis, ruler)
    local touch =
        ui.touch("preview/ruler", rect.inset(ruler, -MARGIN, 0), { tip = "Drag to scrub" })
    for step, height in next, { [1 / Take.RATE] = 3, [1] = 8 } do
        each_mark(axis, 0, step, function(x)
            draw.rect(x - 0.5, ruler.y + RULER - 2 - height, 1, height, theme.line)
        end)
    end
    draw.rect(ruler.x, ruler.y + RULER - 3, ruler.width, 1, theme.line)
    if touch.is_held then
        local seconds = axis.first + (ui.pointer.x - ruler.x) / axis.scale
        return math.floor(seconds * Take.RATE + 0.5) / Take.RATE
    end
end

---@param area Rect
---@param take Take
---@param now { seconds: number, moment: Moment }
---@param drop fun(key: string, value: number) Called once, at the end of a drag.
---@return number? seconds Where the user has put the playhead.
function strip.draw(area, take, now, drop)
    draw.box(area, theme.well)
    local room, span = rect.inset(area, MARGIN, 0), strip.drag and strip.drag.span or take
    local axis = { area = rect.inset(room), first = span.first }
    axis.scale = room.width / (span.last - span.first)
    local scrubbed = draw_ruler(axis, rect.cut_top(room, RULER))
    local rows = { rect.cut_top(room, BAR) }
    if take.cast.timing then
        rows[2], rows[3] = rect.cut_top(room, BAND), rect.cut_top(room, BAR)
        draw_blend(axis, rows, take)
        draw_handles(axis, rows, take, drop)
    else
        local name, lap = take.cast.states[1].item.name, take.laps[1]
        draw_bar(
            axis,
            rows[1],
            { name = name, colour = SOURCE, origin = 0, lap = lap, from = 0, to = lap }
        )
    end
    local x = x_at(axis, now.seconds)
    draw.rect(x - 0.5, area.y + 3, 1, room.y - area.y - 3, theme.text)
    draw.polygon({ x - 5, area.y + 2, x + 5, area.y + 2, x, area.y + 9 }, theme.text)
    draw_readout(room, take, now.moment, now.seconds)
    return scrubbed
end

return strip
