- id: zici
  name: zici
  description: Find wrong Chinese characters and words, and wrong English word choices
  entry: zici check
  language: python
  language_version: python3.14
  types_or: [markdown, plain-text, rst, tex, html, jupyter, mdx, pofile]
  require_serial: true # zici uses all cores itself
- id: zici-commit-msg
  name: zici (commit message)
  entry: zici check --syntax gitcommit
  language: python
  language_version: python3.14
  stages: [commit-msg]
