need_packages "${BUILD_PACKAGES[@]}"
build_programs

# Paths in flags mean what they do in the caller's shell, but the default data folder never moves.
server=$PWD/build/bin/pasch-server
export PASCH_DATA_DIR=${PASCH_DATA_DIR:-$PWD/data}
cd "$CALLER_DIR" || exit
exec "$server" "$@"
