windup_library(script
    SOURCES bind_adjustments.c bind_animstate.c bind_bit.c bind_controller.c bind_entity.c bind_host.c bind_motion.c bind_rig.c
        bind_rig_desc.c bind_tick.c fields.c guard.c notices.c script.c sg.c sg_events.c sg_methods.c
        sg_requests.c sg_switch.c sg_update.c world.c
        bind_controller_file.c bind_repair.c bind_repeat.c order.c
        bind_archive.c bind_look.c bind_sandbox.c bind_spriter.c memory.c module.c sg_save.c sg_watch.c
        entity_calls.c entity_queries.c entity_saves.c host_functions.c journal.c runtime_call.c value.c
        value_from_lua.c world_calls.c
    USES windup_animator windup_assets PkgConfig::WINDUP_LUA PkgConfig::WINDUP_LIBZIP)

file(GLOB_RECURSE lua_files CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/lua/*.lua ${PROJECT_SOURCE_DIR}/stategraphs/common/*.lua)
windup_embed(windup_script wu_lua_files ${PROJECT_SOURCE_DIR}
    ${lua_files} stategraphs/commonstates.lua)

# windup.so, for require("windup"). It finds Lua in the program that loads it, so it takes the
# script library as a file, without all that the target would bring.
if(UNIX AND NOT APPLE)
    add_library(windup_module MODULE module.c)
    target_include_directories(windup_module SYSTEM PRIVATE ${WINDUP_LUA_INCLUDE_DIRS})
    target_link_libraries(windup_module PRIVATE
        $<TARGET_FILE:windup_script> windup_assets PkgConfig::WINDUP_LIBZIP)
    target_link_options(windup_module PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/module.map)
    set_target_properties(windup_module PROPERTIES OUTPUT_NAME windup PREFIX ""
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_dependencies(windup_module windup_script)
    windup_configure_library(windup_module)
endif()
