"""One recipe for each file in spacy_summ/models/shipped/, and one for the rewriter."""
