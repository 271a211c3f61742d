"""What in a user's rows would make a model look better than it will be on new cases."""
