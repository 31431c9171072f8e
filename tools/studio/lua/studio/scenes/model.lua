-- An entity that wears art files, as the options ask, and can show any of their clips.
local art = require("studio.art")
local options = require("studio.options")
local shot = require("studio.stage.shot")
local subject = require("studio.scenes.subject")

---@class ClipEntry
---@field file ArtFile
---@field clip ClipInfo
---@field name string? What to play. Art with no clips has one entry, without.
---@field title string
---@field facing integer? The one that it must be seen from, as an index into FACINGS.

---@class Model
---@field files ArtFile[]
---@field chosen Options
---@field inst table
---@field bank string? The one that it has been given.
---@field maps table<ArtFile, string[]>
---@field angle Angle
---@field facing integer? An index into FACINGS.
---@field side integer -1 while it is mirrored.
---@field is_solid boolean It is a 3D model.
---@field wardrobe ArtFile? The file whose build it wears; see Model:Dress.
local Model = {}
Model.__index = Model

-- In the order of their bits.
Model.FACINGS = { "right", "up", "left", "down", "upright", "upleft", "downright", "downleft" }
local ALL_FACINGS = 255

local SOLID_ANGLE = { turn = 25, tilt = 10 }

---@param mask integer
---@param facing integer
---@return boolean
local function has_facing(mask, facing)
    return math.floor(mask / 2 ^ (facing - 1)) % 2 == 1
end

---@param mask integer
---@return integer facing, string names
local function facings_in(mask)
    local first, names = nil, {}
    for index, name in ipairs(Model.FACINGS) do
        if has_facing(mask, index) then
            first, names[#names + 1] = first or index, name
        end
    end
    return first or 1, table.concat(names, ", ")
end

-- Klei's compiler marks a project that is only art with an animation called BUILD or BUILD_PLAYER.
---@param file ArtFile
---@return boolean
local function is_only_a_build(file)
    for _, clip in ipairs(file.rig.clips) do
        if not clip.name:find("^BUILD") then
            return false
        end
    end
    return file.rig.build ~= nil
end

-- Unless one is asked for, the last file that is only a build, or else the last that has one.
---@param files ArtFile[]
---@param wanted string? A build's name or its file.
---@return ArtFile?
local function find_wardrobe(files, wanted)
    if wanted and (wanted:find("%.%a+$") or wanted:find("[/\\]")) then
        local file = subject.load_art(wanted)
        return file.rig.build and file or error(("'%s' has no build"):format(wanted), 0)
    end
    local names, having, skin = {}, {}, nil
    for _, file in ipairs(files) do
        if file.rig.build then
            names[#names + 1], having[#having + 1] = file.rig.build, file
            skin = is_only_a_build(file) and file or skin
        end
    end
    if wanted then
        return having[select(2, options.choose("build", wanted, names))]
    end
    return skin or having[#having]
end

-- The character maps to apply to each file: those of the wanted that it has.
---@param files ArtFile[]
---@param wanted string[]
---@return table<ArtFile, string[]>
local function find_maps(files, wanted)
    local maps, names, owners = {}, {}, {}
    for _, file in ipairs(files) do
        maps[file] = {}
        for _, name in ipairs(art.describe(file.rig).maps) do
            names[#names + 1], owners[#owners + 1] = name, file
        end
    end
    for _, written in ipairs(wanted) do
        local name, index = options.choose("character map", written, names)
        table.insert(maps[owners[index]], name)
    end
    return maps
end

---@param files ArtFile[]
---@param chosen Options
---@return Model
function Model.new(files, chosen)
    local self = setmetatable({ files = files, chosen = chosen, side = 1 }, Model)
    self.wardrobe = find_wardrobe(files, chosen.build)
    self.maps = find_maps(files, chosen.map)
    self.facing = chosen.facing
        and select(2, options.choose("facing", chosen.facing, Model.FACINGS))
    self.is_solid = art.describe(files[1].rig).format == "glTF"
    local usual = self.is_solid and SOLID_ANGLE or { turn = 0, tilt = 0 }
    self.angle = { turn = chosen.turn or usual.turn, tilt = chosen.tilt or usual.tilt }
    self:Respawn()
    return self
end

-- The clips of the chosen bank, or of all.
---@return ClipEntry[] entries, table<string, boolean> banks
function Model:Variants()
    local all, banks = {}, {}
    for _, file in ipairs(self.files) do
        for _, clip in ipairs(art.describe(file.rig).clips) do
            table.insert(all, { file = file, clip = clip, name = clip.name, title = clip.name })
            banks[#banks + 1] = clip.bank
        end
    end
    local bank = self.chosen.bank and options.choose("bank", self.chosen.bank, banks)
    local entries, seen = {}, {}
    for _, entry in ipairs(all) do
        if not bank or entry.clip.bank == bank then
            entries[#entries + 1], seen[entry.clip.bank or ""] = entry, true
        end
    end
    return entries, seen
end

-- One entry for each animation, with the length and events of its drawing for this facing.
---@param variants ClipEntry[]
---@param facing integer
---@return ClipEntry[]
local function merge_facings(variants, facing)
    local merged, first_of = {}, {}
    for _, entry in ipairs(variants) do
        local clip = entry.clip
        local key = ("%s\n%s\n%s"):format(entry.file.path, clip.bank, clip.stem)
        if first_of[key] then
            first_of[key].name, first_of[key].title = clip.stem, clip.stem
            first_of[key].clip = has_facing(clip.facing, facing) and clip or first_of[key].clip
        else
            merged[#merged + 1], first_of[key] = entry, entry
        end
    end
    return merged
end

---@param entries ClipEntry[]
---@param wanted string[]
---@return ClipEntry[]
local function named(entries, wanted)
    local names, kept = {}, {}
    for _, entry in ipairs(entries) do
        names[#names + 1], names[#names + 2] = entry.clip.stem, entry.clip.name
    end
    for _, written in ipairs(wanted) do
        local name = options.choose("clip", written, names)
        for _, entry in ipairs(entries) do
            kept[#kept + 1] = (entry.clip.name == name or entry.clip.stem == name) and entry or nil
        end
    end
    return wanted[1] and kept or entries
end

-- While the model has no facing of its own, each facing's drawing is an entry.
---@param wanted string[] Names; none for all.
---@return ClipEntry[]
function Model:Clips(wanted)
    local variants, banks = self:Variants()
    local entries = named(variants, wanted)
    entries = self.facing and merge_facings(entries, self.facing) or entries
    local has_several_banks = next(banks, (next(banks))) ~= nil
    if not entries[1] then
        local clip = { facing = ALL_FACINGS, length = 0, events = {} }
        return { { file = self.files[1], clip = clip, title = "at rest" } }
    end
    for _, entry in ipairs(entries) do
        local clip = entry.clip
        if not self.facing and clip.facing ~= ALL_FACINGS then
            local facing, names = facings_in(clip.facing)
            entry.facing = facing
            entry.title = clip.name == clip.stem and ("%s (%s)"):format(clip.name, names)
                or clip.name
        end
        entry.title = (has_several_banks and clip.bank and clip.bank .. ": " or "") .. entry.title
    end
    return entries
end

---@return string?
function Model:BuildName()
    return self.wardrobe and self.wardrobe.rig.build
end

---@return Still[]
function Model:Symbols()
    local rig, stills = (self.wardrobe or self.files[1]).rig, {}
    for index, symbol in ipairs(art.describe(rig).symbols) do
        stills[index] = { frame = index, label = symbol.name, note = tostring(symbol.frame) }
        stills[index].take = function()
            return shot.of_figure(art.symbol(rig, symbol.image))
        end
    end
    return stills
end

-- Whether they were asked for, or are all there is to see.
---@return boolean
function Model:ShowsSymbols()
    if self.chosen.symbols or self.chosen.clip[1] or self.chosen.hide[1] then
        return self.chosen.symbols ~= nil
    end
    for _, entry in ipairs(self:Variants()) do
        for quarter = 0, 4 do
            self:Pose(entry, entry.clip.length * quarter / 4)
            if shot.measure(self:Shot()) then
                return false
            end
        end
    end
    return self:Symbols()[1] ~= nil
end

---@param facing integer?
function Model:Face(facing)
    local anim = self.inst.AnimState
    anim:SetFacing((facing or 1) - 1)
    local is_left = Model.FACINGS[facing or 1]:find("left")
    self.side = is_left and not anim:IsDrawnFacing() and -1 or 1
end

-- A file's clips keep their own build unless --build says. A skin goes over it, since a player's
-- animation often brings only its dust or its props.
---@param file ArtFile
function Model:Dress(file)
    local anim, wardrobe = self.inst.AnimState, self.wardrobe
    local own = not self.chosen.build and file.rig.build
    anim:SetBuild(own or self:BuildName())
    anim:ClearAllOverrideSymbols()
    if own and wardrobe and is_only_a_build(wardrobe) and not is_only_a_build(file) then
        anim:AddOverrideBuild(wardrobe.rig.build)
    end
    for _, layer in ipairs(self.chosen.hide) do
        anim:Hide(layer)
    end
end

---@param file ArtFile
---@param bank string?
function Model:Wear(file, bank)
    local anim = self.inst.AnimState
    if self.inst.worn_rig ~= file.rig then
        anim:SetRig(file.rig)
        self.bank = nil
        for _, name in ipairs(self.maps[file]) do
            anim:ApplyCharacterMap(name)
        end
    end
    if bank and bank ~= self.bank then
        anim:SetBank(bank)
    end
    self.bank = bank
    self:Dress(file)
end

-- A new entity in place of the last, ready for a stategraph.
---@return table
function Model:Respawn()
    if self.inst then
        self.inst:Remove()
    end
    self.inst = CreateEntity()
    local first = self:Variants()[1]
    self:Wear(first and first.file or self.files[1], first and first.clip.bank)
    self:Face(self.facing)
    return self.inst
end

---@param entry ClipEntry
---@param loop boolean
function Model:Play(entry, loop)
    self:Wear(entry.file, entry.clip.bank)
    self:Face(entry.facing or self.facing)
    if entry.name then
        self.inst.AnimState:PlayAnimation(entry.name, loop)
    end
end

---@param entry ClipEntry
---@param seconds number
function Model:Pose(entry, seconds)
    self:Play(entry, false)
    self.inst.AnimState:SetTime(seconds)
end

---@param fraction number?
---@return Shot
function Model:Shot(fraction)
    return shot.of_entity(self.inst, self.angle, self.side, fraction)
end

return Model
