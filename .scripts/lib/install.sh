# Installs what a verb needs and the machine lacks. Each `need_…` does nothing if all is there.
# shellcheck disable=SC2034 # The verbs use the package lists.

readonly SERVER_LIBRARIES=(
  "libboost$(boost_version)-dev" "libboost-url$(boost_version)-dev" nlohmann-json3-dev libspdlog-dev libsqlite3-dev
  libsqlitecpp-dev libsodium-dev libhwy-dev libcli11-dev libutf8proc-dev libssl-dev libcsv-dev
  libhowardhinnant-date-dev
)
readonly BUILD_PACKAGES=(g++ cmake ninja-build ccache pkg-config ca-certificates tzdata "${SERVER_LIBRARIES[@]}")
readonly UNIT_TEST_PACKAGES=(catch2 librapidcheck-dev)
readonly PROGRAM_TEST_PACKAGES=(sqlite3 openssl)
readonly BROWSER_PACKAGES=(chromium fonts-dejavu-core fonts-noto-color-emoji)

is_installed() {
  [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# Any Node.js will do, and Debian's npm would conflict with one from elsewhere.
has_node() {
  has_program node && has_program npm && node -e 'process.exit(parseInt(process.versions.node) >= 18 ? 0 : 1)'
}

apt_install() {
  local as_root=()
  if ((EUID != 0)); then
    has_program sudo || fail "these packages are missing; as root, run: apt-get update && apt-get install $*"
    as_root=(sudo)
  fi
  say "installing${as_root[*]:+ with sudo}: $*"
  "${as_root[@]}" apt-get update -qq || say "some package lists could not be updated; trying with the rest"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >&2
}

# Makes sure of the given Debian packages, and of Node.js, which every verb needs.
need_packages() {
  need_64_bit_linux
  if [[ -n ${PASCH_OWN_PACKAGES-} ]]; then
    has_node || fail "Node.js 18 or later, with npm, is missing"
    return
  fi
  need_known_system

  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  has_node || missing+=(nodejs npm)
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}"
  has_node || fail "$(command -v node) is older than Node.js 18; take it off the PATH or update it"
}

# Makes sure that the folder $1 has the npm packages of its lockfile.
need_npm_packages() {
  if [[ ! $1/node_modules/.package-lock.json -nt $1/package-lock.json ]]; then
    say "installing the npm packages of $1"
    (cd "$1" && npm ci --include=dev --no-audit --no-fund >&2)
  fi
}
