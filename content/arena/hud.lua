-- What the arena draws besides its entities. It only reads the fight.
local hud = {}

-- The plates of hearts, in a view that has room for them and in one that has not.
local ROOMY = { margin = 14, heart = 24, height = 42, text = { size = 15, bold = true } }
local SNUG = { margin = 6, heart = 15, height = 26, text = { size = 12, bold = true } }
local ROOMY_WIDTH, ROOMY_HEIGHT = 760, 440

-- In a lower view the labels reach the top, so the plates go to the bottom.
local LOW_HEIGHT = 240

local REMARK_SECONDS = 1.1
local JOLT_SECONDS = 0.25
local VERDICT_DELAY = 1

-- The ground that the brute's blow will reach, while he winds up.
---@param view View
---@param fight Fight
function hud.underlay(view, fight)
    local brute = fight.brute
    if brute.sg:HasStateTag("windup") then
        local x, y = view:Above(brute, 0)
        local reach = brute.components.combat:GetHitRange() * view.camera.unit
        local colour = view.draw.fade(view.theme.red, math.min(brute.sg:GetTimeInState() * 2, 0.28))
        view.draw.ellipse(x, y, reach, reach * view.depth, colour)
    end
end

---@param view View
---@param inst table
---@param side 0|1 The left corner or the right.
local function draw_health(view, inst, side)
    local draw, health = view.draw, inst.components.health
    local size = view.width >= ROOMY_WIDTH and view.height >= ROOMY_HEIGHT and ROOMY or SNUG
    local margin, padding = size.margin, size.height / 3
    local name_width = draw.text_width(inst.name, size.text)
    local width = name_width + health.maxhealth * size.heart + 2.4 * padding
    local top = view.height < LOW_HEIGHT and view.height - size.height - margin or margin
    local x, middle = margin + side * (view.width - width - 2 * margin), top + size.height / 2
    draw.card(x, top, width, size.height)
    draw.text(inst.name, x + padding, middle, size.text)
    x = x + name_width + 1.6 * padding
    for i = 1, health.maxhealth do
        local heart = i <= health.currenthealth and "art/heart.png" or "art/heart_empty.png"
        draw.image(view:Picture(heart), x + (i - 0.5) * size.heart, middle, size.heart)
    end
end

-- Words on a slip under the fighter's feet, which drops into place and then fades.
---@param view View
---@param inst table
---@param remark Remark?
local function draw_remark(view, inst, remark)
    local age = remark and view.time - remark.time or math.huge
    if not remark or age > REMARK_SECONDS then
        return
    end
    local draw, theme = view.draw, view.theme
    local opacity = (REMARK_SECONDS - age) * 6
    local style = { size = 15, bold = true, align = 0.5, colour = draw.fade(theme.paper, opacity) }
    local width = draw.text_width(remark.text, style) + 22
    local x, y = view:Above(inst, 0)
    x = math.max(width / 2 + 6, math.min(x, view.width - width / 2 - 6))
    y = y + 26 - 14 * math.exp(-age * 20)
    local colour = draw.fade(remark.is_good and theme.green or theme.red, opacity)
    draw.rect(x - width / 2, y - 13, width, 26, colour, 13)
    draw.text(remark.text, x, y, style)
end

---@param view View
---@param fight Fight
local function draw_verdict(view, fight)
    local age = fight.ended and view.time - fight.ended - VERDICT_DELAY or -1
    if age < 0 or view.close_up then
        return
    end
    local draw, has_won = view.draw, not fight.hero.components.health:IsDead()
    local colour = has_won and view.theme.green or view.theme.red
    local x, y = view.width / 2, 70 - 160 * math.exp(-age * 12)
    draw.card(x - 180, y, 360, 84, colour)
    local heading = has_won and "The brute is down!" or "Clobbered!"
    draw.text(heading, x, y + 30, { size = 26, bold = true, align = 0.5, colour = colour })
    local advice = has_won and "Go to his chest, or press R to fight again"
        or "Press R to fight again"
    draw.text(advice, x, y + 62, { size = 15, align = 0.5 })
end

---@param view View
---@param fight Fight
function hud.overlay(view, fight)
    for i, fighter in ipairs { fight.hero, fight.brute } do
        draw_remark(view, fighter, fight.feedback.remarks[fighter])
        if not view.close_up then
            draw_health(view, fighter, i - 1)
        end
    end
    draw_verdict(view, fight)
end

---@param time number
---@param fight Fight
---@return number x, number y In units.
function hud.shake(time, fight)
    local age = time - fight.feedback.jolt_time
    local size = fight.feedback.jolt_size * math.max(1 - age / JOLT_SECONDS, 0)
    return size * math.sin(age * 70), size * math.sin(age * 95) / 2
end

return hud
