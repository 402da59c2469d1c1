"""The trained models that zici ships. MODEL_CARD.md, beside them, says what they rest on."""
