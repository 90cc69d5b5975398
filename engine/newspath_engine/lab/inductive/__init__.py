"""The experiments of "Inductive Linking and Ranking", and the training of the shipped predictor."""
