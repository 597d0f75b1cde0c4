"""Who sits where in a tournament. Players are numbers from 0, and the same seed always gives the same seating."""
