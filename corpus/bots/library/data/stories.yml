version: "3.1"

stories:
  - story: greeting
    steps:
      - intent: greet
      - action: utter_greet

  - story: a suggestion is taken
    steps:
      - intent: ask_suggestion
        entities:
          - genre: poetry
      - action: utter_suggest
      - action: utter_offer_hold
      - intent: affirm
      - action: utter_held

  - story: a suggestion is turned down
    steps:
      - intent: ask_suggestion
        entities:
          - genre: poetry
      - action: utter_suggest
      - action: utter_offer_hold
      - intent: deny
      - action: utter_no_matter
