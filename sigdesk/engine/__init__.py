"""Enrolment and verification: the one path that every interface takes."""
