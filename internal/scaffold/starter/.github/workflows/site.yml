# Checks every pull request, and publishes the default branch on GitHub Pages.
# Once, in the repository's settings, set Pages > Source to "GitHub Actions".
name: Site

on:
  pull_request:
  push:
    branches: [main, master]

env:
  # Where Bouton is installed from: a GitHub repository as owner/name, and a tag or commit in it.
  BOUTON_REPOSITORY: "@REPOSITORY@"
  BOUTON_REF: "@COMMIT@"

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - if: env.BOUTON_REPOSITORY == ''
        run: |
          echo "::error::Set BOUTON_REPOSITORY in .github/workflows/site.yml to the repository that you got Bouton from."
          exit 1
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          repository: ${{ env.BOUTON_REPOSITORY }}
          ref: ${{ env.BOUTON_REF }}
          path: .bouton
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: .bouton/go.mod
          cache-dependency-path: .bouton/go.sum
      - run: make -C .bouton install

      - if: github.event_name == 'pull_request'
        run: bouton check --strict

      - if: github.event_name == 'push'
        id: pages
        uses: actions/configure-pages@v5
      - if: github.event_name == 'push'
        run: bouton build --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v4
        with:
          path: public

  deploy:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
