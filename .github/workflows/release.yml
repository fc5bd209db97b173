name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: npm test
      - run: npm run test:sweeps
      - run: npm run package
      - run: >
          gh release create "$GITHUB_REF_NAME" release/module.zip release/module.json --verify-tag
          --notes "The [changelog]($(jq -r .changelog release/module.json)) lists what is new and any upgrade step."
        env:
          GH_TOKEN: ${{ github.token }}
