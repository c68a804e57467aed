"""Drawings, plots and tables for people. Import the module that you need: this one loads nothing."""
