version: "3.1"

rules:
  - rule: tell the hours
    steps:
      - intent: ask_hours
      - action: utter_hours

  - rule: start a renewal
    steps:
      - intent: renew
      - action: renewal_form
      - active_loop: renewal_form

  - rule: finish a renewal
    condition:
      - active_loop: renewal_form
    steps:
      - action: renewal_form
      - active_loop: null
      - action: utter_renewed

  - rule: ask again
    steps:
      - intent: nlu_fallback
      - action: utter_rephrase
