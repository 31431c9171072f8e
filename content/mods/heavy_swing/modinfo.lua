name = "Heavy swing"
description = "The brute winds up slowly, and hits twice as hard."

configuration_options = {
    { name = "windup_speed", default = 0.5 },
    { name = "damage_factor", default = 2 },
}
