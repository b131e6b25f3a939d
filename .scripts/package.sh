(($# == 0)) || fail "package takes no arguments"

need_packages "${BUILD_PACKAGES[@]}" dpkg-dev fakeroot file
configure static -DPASCH_CLI=ON
compile static programs

# The tarball records owners and modes, and unpacking it as root applies them, even to /usr/local/bin.
umask 022
fakeroot cpack --config build/static/CPackConfig.cmake -B build/packages
