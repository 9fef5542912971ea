version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hello
      - hello there
      - good morning
      - hi there

  - intent: ask_hours
    examples: |
      - when are you open
      - when do you close
      - are you open on Sunday
      - opening hours

  # The genres are in the table below.
  - intent: ask_suggestion
    examples: |
      - suggest some [poetry](genre)
      - suggest a [whodunit]{"entity": "genre", "value": "crime"}
      - recommend some [history](genre)
      - recommend a book

  - intent: renew
    examples: |
      - renew my loan
      - renew a loan on card [L1234](card)
      - extend my loan
      - I need more time

  - intent: inform
    examples: |
      - it is [L2048](card)
      - the number is [L7001](card)
      - it is number [L0042](card)

  - intent: affirm
    examples: |
      - yes
      - yes please
      - sure

  - intent: deny
    examples: |
      - no
      - no thanks
      - not now

  - regex: card
    examples: |
      - L\d{4}

  - lookup: genre
    examples: |
      - poetry
      - history
      - whodunit
      - travel

  - synonym: crime
    examples: |
      - whodunit
