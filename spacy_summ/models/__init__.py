"""Networks, pretrained models, and the weights that ship."""
