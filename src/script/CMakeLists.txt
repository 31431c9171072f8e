windup_library(script
    SOURCES bind_adjustments.c bind_animstate.c bind_bit.c bind_controller.c bind_entity.c bind_host.c bind_motion.c bind_rig.c
        bind_rig_desc.c bind_tick.c fields.c guard.c notices.c script.c sg.c sg_events.c sg_methods.c
        sg_requests.c sg_switch.c sg_update.c world.c
        bind_controller_file.c bind_repeat.c order.c
        bind_archive.c bind_look.c bind_sandbox.c bind_spriter.c memory.c sg_watch.c
    USES windup_animator windup_assets PkgConfig::WINDUP_LUA PkgConfig::WINDUP_LIBZIP)

file(GLOB_RECURSE lua_files CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/lua/*.lua ${PROJECT_SOURCE_DIR}/stategraphs/common/*.lua)
windup_embed(windup_script wu_lua_files ${PROJECT_SOURCE_DIR}
    ${lua_files} stategraphs/commonstates.lua)
