-- windup play --crowd N: woodcutters and brutes fight in pairs, each on the arena's own stategraph.
local prefabs = require("content/arena/prefabs")

local COUNT = tonumber((...)) or 1000

-- The ground that a pair has, in units, and the shape of the whole field as it is drawn.
local PITCH_WIDTH, PITCH_DEPTH = 6.4, 5.6
local FIELD_ASPECT, FORESHORTENING = 2.1, 0.55

local STANCE = 0.9 -- from the middle of the pitch
local STRAY = 1.2 -- from there, before a fighter walks back
local THINK_SECONDS = 0.4
local MOURNING_SECONDS = 3
local DODGE_CHANCE = 0.2

---@param hero table
local function swing(hero)
    hero.Animator:SetTrigger(math.random() < DODGE_CHANCE and "dodge" or "attack")
end

---@param brute table
local function club(brute)
    brute.components.combat:TryAttack()
end

---@param inst table
---@param home Vector3
---@param attack fun(inst: table)
local function think(inst, home, attack)
    local combat, locomotor = inst.components.combat, inst.components.locomotor
    if inst.components.health:IsDead() or locomotor:HasDestination() then
        return
    end
    local is_astray = inst:GetDistanceSqToPoint(home:Get()) > STRAY ^ 2
    if combat:CanTarget(combat.target) and not is_astray and inst:IsNear(combat.target, 2) then
        attack(inst)
    elseif not inst.sg:HasStateTag("busy") and inst:GetDistanceSqToPoint(home:Get()) > 0.1 then
        locomotor:GoToPoint(home)
    end
end

---@param inst table
local function revive(inst)
    inst:DoTaskInTime(MOURNING_SECONDS, function()
        inst.components.health:SetMaxHealth(inst.components.health.maxhealth)
        inst:SetStateGraph(inst.sg.sg)
    end)
end

---@param inst table
---@param attack fun(inst: table)
local function enlist(inst, attack)
    local home = inst:GetPosition()
    inst:AddTag("nolabel")
    inst:ListenForEvent("death", revive)
    inst:DoPeriodicTask(THINK_SECONDS, think, math.random() * 5 * THINK_SECONDS, home, attack)
end

local pairs_count = math.ceil(COUNT / 2)
local pitch_aspect = PITCH_WIDTH / (PITCH_DEPTH * FORESHORTENING)
local columns = math.ceil(math.sqrt(pairs_count * FIELD_ASPECT / pitch_aspect))
local rows = math.ceil(pairs_count / columns)

for pair = 0, pairs_count - 1 do
    local row = math.floor(pair / columns)
    local x = (pair % columns - (columns - 1) / 2 + (row % 2 - 0.5) * 0.4) * PITCH_WIDTH
    local z = (row - (rows - 1) / 2) * PITCH_DEPTH + math.random() - 0.5
    local hero = prefabs.hero(x - STANCE, z)
    enlist(hero, swing)
    if row == math.floor(rows / 2) and pair % columns == math.floor(columns / 2) or COUNT < 20 then
        hero:RemoveTag("nolabel") -- one near the middle, for the panels to start with
    end
    if 2 * pair + 2 <= COUNT then
        local brute = prefabs.brute(x + STANCE, z)
        enlist(brute, club)
        hero.components.combat:SetTarget(brute)
        brute.components.combat:SetTarget(hero)
    end
end

Scene {
    title = ("A crowd of %d"):format(COUNT),
    hint = "Click a fighter, and zoom in with the wheel.",
    ground = { (columns + 0.6) * PITCH_WIDTH, rows * PITCH_DEPTH },
}
