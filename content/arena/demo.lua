-- The scripted fight of `windup play --demo`. It presses the keys that a player would.

---@class Player
---@field director Director
---@field hero table
---@field brute table
---@overload fun(director: table, fight: table): Player
local Player = Class(function(self, director, fight)
    self.director = director
    self.hero, self.brute = fight.hero, fight.brute
end)

-- However the graphs have been edited, the script moves on.
local LONGEST_WAIT = 300
local MOST_ROUNDS = 8

---@param inst table
---@param state string
---@param frame integer
function Player:WaitFor(inst, state, frame)
    for _ = 1, LONGEST_WAIT do
        local now = math.floor(inst.sg:GetTimeInState() / FRAMES + 0.5)
        if inst.sg.currentstate.name == state and now == frame then
            return
        end
        self.director.step(1)
    end
end

---@param key string
---@param ticks integer?
function Player:Press(key, ticks)
    self.director.key(key, true)
    self.director.step(ticks or 1)
    self.director.key(key, false)
end

---@param caption string
function Player:CloseUp(caption)
    local hero, brute = self.hero:GetPosition(), self.brute:GetPosition()
    local toward_brute = math.max(-1.9, math.min((brute.x - hero.x) * 0.65, 1.9))
    self.director.close_up(caption, hero.x + toward_brute, math.max(hero.z, brute.z))
end

function Player:TakeABlow()
    self:Press("D", 40)
    self:WaitFor(self.hero, "hit", 0)
end

function Player:StrikeFirst()
    self:WaitFor(self.brute, "attack", 1)
    self:Press("Space")
    self:WaitFor(self.brute, "attack", 8)
    self.director.wide_shot()
    self:WaitFor(self.brute, "hit", 3)
    self:CloseUp("Hit him before frame 13, and it never lands.")
end

function Player:StepAway()
    self:WaitFor(self.brute, "attack", 0)
    self:Press("A", 15)
    self:CloseUp("Step away, and it misses.")
end

-- Two swings and a step back, until he falls.
function Player:Win()
    for _ = 1, MOST_ROUNDS do
        self:WaitFor(self.brute, "attack", 0)
        self:Press("Space", 22)
        self:WaitFor(self.hero, "attack", 12)
        if self.brute.components.health:IsDead() then
            return
        end
        self:Press("A", 7)
    end
end

function Player:TryToChopWhileEating()
    self.director.step(20)
    self:Press("E")
    self:WaitFor(self.hero, "eat", 13)
    self:Press("C", 4)
    self:CloseUp("Eating is busy, and refuses a chop.")
    self:WaitFor(self.hero, "idle", 0)
end

---@param director Director
---@param fight Fight
return function(director, fight)
    local player = Player(director, fight)
    player:TakeABlow()
    player:StrikeFirst()
    player:StepAway()
    player:Win()
    player:TryToChopWhileEating()
end
