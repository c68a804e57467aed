"""Plots, tables and pages for people. Import the module that you need: this one loads nothing."""
