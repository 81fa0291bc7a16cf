"""The plain records that every other part of the engine passes around."""
