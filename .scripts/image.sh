# The Dockerfile's build stage: the static server, the CA certificates, and an empty folder that becomes the data volume.

(($# == 1)) || fail "image takes one argument, the folder to fill"
folder=$(callers_path "$1")

need_packages "${BUILD_PACKAGES[@]}"
build_static_server "$folder/pasch-server"
write_certificates "$folder/ca-certificates.crt"
install -d "$folder/data"
