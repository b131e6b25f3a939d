# Which system this is, and whether ./run knows its packages.

# Prints the code name of the Debian or Ubuntu release that this system is or derives from, if there is one.
release_name() (
  # shellcheck source=/dev/null
  [[ ! -r /etc/os-release ]] || source /etc/os-release
  echo "${UBUNTU_CODENAME:-${DEBIAN_CODENAME:-${VERSION_CODENAME-}}}"
)

# Prints the Boost version in the names of this system's packages, or nothing for a system that ./run does not know.
boost_version() {
  case $(release_name) in
    bookworm) echo 1.81 ;;
    trixie | noble) echo 1.83 ;;
  esac
}

need_64_bit_linux() {
  [[ $(uname -s) == Linux ]] || fail "Pasch needs Linux. Here it can run in Docker: cd docker && docker compose up -d"
  [[ $(getconf LONG_BIT) == 64 ]] || fail "Pasch needs a 64-bit system, and this one has 32 bits"
}

need_known_system() {
  [[ -z $(boost_version) ]] || return 0
  say "I can install packages only on Debian 12, Debian 13 and Ubuntu 24.04. Here you can"
  say "- use Docker: cd docker && docker compose up -d"
  say "- or install what docs/installing.md lists under 'Other systems', and run this again with PASCH_OWN_PACKAGES=1"
  exit 1
}
