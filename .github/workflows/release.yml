# On a tag such as v1.2.3, makes a release with the images and the packages. See docs/installing.md.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { architecture: amd64, runner: ubuntu-24.04 }
          - { architecture: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    # The oldest system that ./run knows, so that the packages install on all of them.
    container: debian:12
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the project's version
        run: |
          source .scripts/lib/cmake.sh
          test "$GITHUB_REF_NAME" = "v$(project_version)"
      - run: bash run images ${{ matrix.architecture }}
      - run: bash run package
      - run: mkdir release && cp build/images/*.tar build/packages/*.{deb,tar.gz} release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.architecture }}
          path: release
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum pasch* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes pasch* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  # Only if the repository's variable IMAGE says where to: REGISTRY/OWNER/NAME.
  push:
    if: vars.IMAGE != ''
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      packages: write
    env:
      IMAGE: ${{ vars.IMAGE }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: docker login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_TOKEN"
        env:
          REGISTRY_USER: ${{ vars.REGISTRY_USER || github.actor }}
          REGISTRY_TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
      - name: Push both images under one name
        run: |
          version=${GITHUB_REF_NAME#v}
          for architecture in amd64 arm64; do
            docker load --input "pasch-image-$architecture.tar"
            docker tag pasch:latest "$IMAGE:$version-$architecture"
            docker push "$IMAGE:$version-$architecture"
          done
          docker buildx imagetools create --tag "$IMAGE:$version" --tag "$IMAGE:latest" "$IMAGE:$version"-{amd64,arm64}
