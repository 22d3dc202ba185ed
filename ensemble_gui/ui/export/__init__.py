"""Pictures, handouts and animations, drawn by the widgets that draw the screen."""
