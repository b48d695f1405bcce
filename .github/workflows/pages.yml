# Publishes the site on GitHub Pages. docs/hosting.md has the steps.
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - id: pages
        uses: actions/configure-pages@v5
      - run: npm run export -- public --url "$URL" --broker "$BROKER" --ice-servers "$ICE_SERVERS"
        env:
          URL: ${{ steps.pages.outputs.base_url }}
          BROKER: ${{ vars.DICELINK_BROKER }}
          ICE_SERVERS: ${{ vars.DICELINK_ICE_SERVERS }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public
      - id: deployment
        uses: actions/deploy-pages@v4
