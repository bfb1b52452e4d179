"""People use one project at random, and after each step the site is held to its promises."""
