-- The fighters' graph and rig both need this, so reloading it reloads them.
return { version = 1 }
