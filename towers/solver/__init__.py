"""The solver for boards from elsewhere, of any size and with up to six states. Only `forms` and `views` use Django."""
