# A library's desk: it tells the hours, suggests a book, and renews a loan.
version: "3.1"

intents: [greet, ask_hours, ask_suggestion, renew, inform, affirm, deny]

entities:
  - card
  - genre

slots:
  card:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: card
  genre:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: genre
  title:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        conditions:
          - active_loop: renewal_form
            requested_slot: title

forms:
  renewal_form:
    required_slots:
      - card
      - title  # asked last, since any words will do

responses:
  utter_greet:
    - text: Welcome to the library.
  utter_hours:
    - text: We are open from nine to six.
  utter_suggest:
    - text: "The {genre} shelf has a new arrival."
  utter_offer_hold:
    - text: Shall I hold it for you?
      buttons:
        - {title: Please do, payload: /affirm}
        - {title: Not now, payload: /deny}
  utter_held:
    - text: It is waiting at the desk.
  utter_no_matter:
    - text: Another time, then.
    - text: No matter.
  utter_ask_card:
    - text: What is your card's number?
  utter_ask_title:
    - text: Which book?
  utter_renewed:
    - text: "I renewed {title} on card {card} for three weeks."
  utter_rephrase:
    - text: Could you put that another way?
