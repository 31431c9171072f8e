#include "script/stategraph/motion.h"

#include "script/fields.h"

static wu_child_desc read_child(lua_State *L, int table) {
    wu_child_desc child = {
        .clip = wu_field_string(L, table, "clip"),
        .x = wu_field_number(L, table, "x", 0),
        .y = wu_field_number(L, table, "y", 0),
        .parameter = wu_field_string(L, table, "parameter"),
    };
    child.tree = wu_field_tree(L, table);
    return child;
}

const wu_tree_desc *wu_field_tree(lua_State *L, int table) {
    static const char *const KINDS[] = {"Blend1D", "Blend2D", "BlendDirect", NULL};
    if (!wu_push_field(L, table, "tree", LUA_TTABLE)) {
        return NULL;
    }
    int tree = lua_gettop(L);
    uint32_t count = (uint32_t)lua_rawlen(L, tree);
    wu_child_desc *children = lua_newuserdatauv(L, count * sizeof *children, 0);
    wu_tree_desc *desc = lua_newuserdatauv(L, sizeof *desc, 0);
    *desc = (wu_tree_desc){
        .kind = (wu_tree_kind)wu_field_option(L, tree, "kind", KINDS),
        .x = wu_field_string(L, tree, "x"),
        .y = wu_field_string(L, tree, "y"),
        .children = children,
        .child_count = count,
    };
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, tree, (lua_Integer)i + 1);
        children[i] = read_child(L, lua_gettop(L));
    }
    return desc;
}
