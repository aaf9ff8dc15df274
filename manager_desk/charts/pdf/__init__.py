"""Reports on paper, and pictures to post, which are drawn as pages too."""
