"""The facade, `Library`, and one folder for each job that it hands on."""
