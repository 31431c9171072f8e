#!/bin/sh
# Usage: symbols.sh GCC INCLUDE_FOLDER SHARED STATIC ANIMATOR
# The compiler's own list of the public functions, against what each library defines.
set -eu
gcc=$1 include=$2 shared=$3 static=$4 animator=$5
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C

declared() {
    printf '#include "%s"\n' "$@" |
        "$gcc" -I"$include" -fsyntax-only -aux-info "$scratch/prototypes" -x c -
    sed -n 's|^/\* .*/windup/[a-z_]*\.h:.* \*/ extern [^(]*[ *]\([a-z0-9_]*\) (.*|\1|p' \
        "$scratch/prototypes" | sort -u
}

defined() {
    nm --extern-only --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort -u
}

# expect_none FAULT: fails if there is any name on standard input.
expect_none() {
    ! sed "s/^/$1: /" | grep .
}

declared "$include"/windup/*.h >"$scratch/public"
declared "$include/windup/animator.h" >"$scratch/of_animator"
grep -qx wu_version "$scratch/public"
grep -qx wu_version "$scratch/of_animator"

defined --dynamic "$shared" | comm -13 - "$scratch/public" | expect_none "not exported"
defined --dynamic "$shared" | comm -23 - "$scratch/public" | expect_none "exported, but private"
defined "$static" | comm -13 - "$scratch/public" | expect_none "not in the static library"
defined "$static" | grep -v -e '^wu_' -e '^luaopen_windup$' | expect_none "has no prefix"
defined "$animator" | comm -13 - "$scratch/of_animator" | expect_none "not in the animator"
