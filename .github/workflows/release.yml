name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: write

jobs:
  mac:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm test
      - run: npm run package -- --arm64 --x64
      - name: Check the signatures
        run: for app in release/mac*/ccperch.app; do codesign --verify --deep --strict "$app"; done
      - run: npm pack --pack-destination release
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes release/*.zip release/*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
