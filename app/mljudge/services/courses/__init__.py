"""Courses. Every service takes a Seat: one caller's place in one course, from `seats`."""
