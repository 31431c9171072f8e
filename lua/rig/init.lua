return { Rig = error, Clip = error }
