- id: acress
  name: acress
  description: Check spelling, the wrong real word included.
  entry: acress check --skip-unknown
  language: python
  types: [text]
  # It uses every core by itself.
  require_serial: true
