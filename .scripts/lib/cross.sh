# Builds the static server for another architecture. Its libraries are unpacked into a folder, not installed.

# Prints the compiler's name for the processor of a Debian architecture.
processor_of() {
  case $1 in
    amd64) echo x86_64 ;;
    arm64) echo aarch64 ;;
  esac
}

cross_compiler_package() {
  echo "g++-$(processor_of "$1" | tr _ -)-linux-gnu"
}

# Usage: need_sysroot ARCHITECTURE FOLDER
need_sysroot() {
  local -r stamp=$2/packages.txt state=$2/apt
  [[ $(cat "$stamp" 2>/dev/null) != "${SERVER_LIBRARIES[*]}" ]] || return 0

  say "downloading the $1 libraries into $2"
  rm -rf "$2"
  mkdir -p "$state"/{lists,archives}/partial
  local -r apt=(
    apt-get -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::State::Lists=$state/lists" -o Dir::State::Status=/dev/null -o "Dir::Cache=$state" -o Debug::NoLocking=1
  )
  "${apt[@]}" update || say "some package lists could not be updated; trying with the rest"
  "${apt[@]}" install --download-only --no-install-recommends libc6-dev "${SERVER_LIBRARIES[@]}" >&2 ||
    fail "this system's package sources lack libraries for $1; Debian's have them"

  local package
  for package in "$state"/archives/*.deb; do
    dpkg-deb --extract "$package" "$2"
  done
  rm -rf "$state"
  echo "${SERVER_LIBRARIES[*]}" >"$stamp"
}

# Usage: cross_compile ARCHITECTURE PROGRAM
cross_compile() {
  local -r processor=$(processor_of "$1") folder=build/static-$1 sysroot=$PWD/build/sysroot-$1
  local -r triplet=$processor-linux-gnu
  need_sysroot "$1" "$sysroot"

  local -x PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/$triplet/pkgconfig
  configure static -B "$folder" -DPASCH_CLI=OFF \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$processor" -DCMAKE_SYSROOT="$sysroot" \
    -DCMAKE_C_COMPILER="$triplet-gcc" -DCMAKE_CXX_COMPILER="$triplet-g++" \
    -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY
  cmake --build "$folder" --parallel "$(parallel_jobs)" --target pasch-server
  install -D --strip --strip-program="$triplet-strip" "$folder/bin/pasch-server" "$2"
}
