name = "Aftershock"
description = "When the brute's club misses, the ground hurts whoever is still near."
