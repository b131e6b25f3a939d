# Installs what a verb needs and the machine lacks. Each `need_…` does nothing if all is there.
# shellcheck disable=SC2034 # The verbs use the package lists.

readonly BUILD_PACKAGES=(
  g++ cmake ninja-build ccache pkg-config
  libboost1.81-dev libboost-url1.81-dev nlohmann-json3-dev libspdlog-dev libsqlite3-dev libsqlitecpp-dev
  libsodium-dev libhwy-dev libcli11-dev libutf8proc-dev libssl-dev
)
readonly UNIT_TEST_PACKAGES=(catch2 librapidcheck-dev)
readonly PROGRAM_TEST_PACKAGES=(sqlite3 openssl)
readonly BROWSER_PACKAGES=(chromium fonts-dejavu-core fonts-noto-color-emoji)

is_debian_12() {
  grep -Eqs '^ID=(debian|raspbian)$' /etc/os-release && grep -qs '^VERSION_ID="12"$' /etc/os-release
}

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

explain_other_system() {
  say "only on Debian 12 can I install packages. This needs your system's versions of: $*"
  say "or use Docker: docker run -it -p 8080:8080 -v \"\$PWD:/pasch\" -w /pasch debian:12 ./run"
  has_node || fail "Node.js 18 or later, with npm, is missing"
}

# Makes sure of the given Debian packages, and of Node.js, which every verb needs.
need_packages() {
  if ! is_debian_12; then
    explain_other_system "$@" nodejs npm
    return
  fi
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
