"""What several of our studies use. It holds no experiment, so it is no study."""
