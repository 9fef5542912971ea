# The light pipeline: it trains in a moment, and the same data always gives the same model.
recipe: default.v1
assistant_id: docoracle
language: en
pipeline:
  - name: WhitespaceTokenizer
  - name: CountVectorsFeaturizer
  - name: LogisticRegressionClassifier
policies:
  - name: MemoizationPolicy
  - name: RulePolicy
