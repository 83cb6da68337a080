format: 1
id: kiln
name: Kiln
source: https://example.org/kiln/faq
words: [kilnctl]
runs_on: [oven]
hardware:
  oven: {name: Oven, words: [oven-2]}
conditions:
  glazing: ['(?i)\bglaz']
checklist:
  items:
    - key: kiln-version
      item: Kiln version
      command: kilnctl --version
      patterns: ['(?i)kiln (\d+\.\d+)']
    - key: recipe
      item: The glaze recipe
      when: glazing
entries:
  - id: door-fault
    title: Door fault
    source: '#door'
    symptom: The light blinks.
    causes: [Ice on the seal.]
    steps:
      - |-
        Reset it:
        ```
        kilnctl reset
        ```
      - text: Upgrade to 2.4.
        versions: {kiln: '<2.4'}
    signatures: ['door <n> is not latched']
    phrasings: [the door light keeps blinking]
  - id: probe-notice
    title: '404'
    harmless: true
    runs_on: []
