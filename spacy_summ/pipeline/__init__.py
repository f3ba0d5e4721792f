"""spaCy factories. spaCy imports these modules whenever any pipeline is made, so they import the
rest of the package only inside functions."""
