"""The lesson bar, the Lessons page, and what leads the window through a lesson."""
