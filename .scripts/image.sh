# The Dockerfile's build stage: the static server, and an empty folder that becomes the data volume.

(($# == 1)) || fail "image takes one argument, the folder to fill"
folder=$(callers_path "$1")

need_packages "${BUILD_PACKAGES[@]}"
configure static -DPASCH_CLI=OFF
compile static pasch-server

install -D --strip build/static/bin/pasch-server "$folder/pasch-server"
install -d "$folder/data"
