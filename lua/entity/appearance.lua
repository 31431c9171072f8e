-- The methods of `inst.AnimState` that only say how an entity looks. A renderer reads them back.
local core = require("core")
local validate = require("runtime.validate")

---@class AnimState
local AnimState = core.AnimState

---@param animstate AnimState
---@return table<string, any[]>
local function looks_of(animstate)
    local inst = core.entity_of(animstate) or {}
    inst.looks = inst.looks or {}
    return inst.looks
end

-- Defines SetNAME and GetNAME, for a few values that have these defaults.
---@param name string
---@param ... any
local function define_property(name, ...)
    local defaults = { ... }
    AnimState["Set" .. name] = function(self, ...)
        local values = {}
        for index, default in ipairs(defaults) do
            values[index] = select(index, ...) or default
            validate.argument(
                values[index],
                type(default),
                ("Set%s: argument %d"):format(name, index)
            )
        end
        looks_of(self)[name] = values
    end
    AnimState["Get" .. name] = function(self)
        return table.unpack(looks_of(self)[name] or defaults)
    end
end

define_property("MultColour", 1, 1, 1, 1)
define_property("AddColour", 0, 0, 0, 0)
define_property("Scale", 1, 1, 1)
define_property("Bank", "")
define_property("Build", "")

---@param bank string
---@param clip string
---@param loop boolean?
function AnimState:SetBankAndPlayAnimation(bank, clip, loop)
    self:SetBank(bank)
    self:PlayAnimation(clip, loop)
end

-- The game's graphs call these. They concern its own art and renderer, and do nothing here.
local INERT = [[
    OverrideSymbol ClearOverrideSymbol ClearAllOverrideSymbols OverrideItemSkinSymbol
    OverrideSkinSymbol AddOverrideBuild ClearOverrideBuild Show Hide ShowSymbol HideSymbol
    SetSymbolMultColour SetSymbolAddColour SetSymbolLightOverride SetSymbolBloom ClearSymbolBloom
    OverrideMultColour SetHighlightColour SetLightOverride SetBloomEffectHandle
    ClearBloomEffectHandle SetErosionParams SetLayer SetSortOrder SetFinalOffset SetOrientation
    MakeFacingDirty AnimateWhilePaused SetRayTestOnBB]]

for name in INERT:gmatch("%S+") do
    AnimState[name] = function() end
end
