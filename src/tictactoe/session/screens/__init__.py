"""The screens. One leads to another only through an effect."""
