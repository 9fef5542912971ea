# Too few on purpose: nothing here renews a loan, or turns a suggestion down.
version: "3.1"

stories:
  - story: hours
    steps:
      - user: when are you open
        intent: ask_hours
      - action: utter_hours

  - story: holding a book
    steps:
      - user: suggest some [poetry](genre)
        intent: ask_suggestion
      - action: utter_suggest
      - action: utter_offer_hold
      - user: yes please
        intent: affirm
      - action: utter_held
